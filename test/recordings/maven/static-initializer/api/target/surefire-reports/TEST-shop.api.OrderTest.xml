<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="shop.api.OrderTest" time="0.016" tests="3" errors="3" skipped="0" failures="0">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="updates" classname="shop.api.OrderTest" time="0.002">
    <error message="Could not initialize class shop.api.Rates" type="java.lang.NoClassDefFoundError"><![CDATA[java.lang.NoClassDefFoundError: Could not initialize class shop.api.Rates
	at shop.api.OrderTest.updates(OrderTest.java:14)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
Caused by: java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: rates.csv is missing [in thread "main"]
	at shop.api.Rates.load(Rates.java:7)
	at shop.api.Rates.<clinit>(Rates.java:4)
	at shop.api.InvoiceTest.updates(InvoiceTest.java:14)
	... 3 more
]]></error>
  </testcase>
  <testcase name="cancels" classname="shop.api.OrderTest" time="0.004">
    <error message="Could not initialize class shop.api.Rates" type="java.lang.NoClassDefFoundError"><![CDATA[java.lang.NoClassDefFoundError: Could not initialize class shop.api.Rates
	at shop.api.OrderTest.cancels(OrderTest.java:19)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
Caused by: java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: rates.csv is missing [in thread "main"]
	at shop.api.Rates.load(Rates.java:7)
	at shop.api.Rates.<clinit>(Rates.java:4)
	at shop.api.InvoiceTest.updates(InvoiceTest.java:14)
	... 3 more
]]></error>
  </testcase>
  <testcase name="creates" classname="shop.api.OrderTest" time="0.002">
    <error message="Could not initialize class shop.api.Rates" type="java.lang.NoClassDefFoundError"><![CDATA[java.lang.NoClassDefFoundError: Could not initialize class shop.api.Rates
	at shop.api.OrderTest.creates(OrderTest.java:9)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
Caused by: java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: rates.csv is missing [in thread "main"]
	at shop.api.Rates.load(Rates.java:7)
	at shop.api.Rates.<clinit>(Rates.java:4)
	at shop.api.InvoiceTest.updates(InvoiceTest.java:14)
	... 3 more
]]></error>
  </testcase>
</testsuite>