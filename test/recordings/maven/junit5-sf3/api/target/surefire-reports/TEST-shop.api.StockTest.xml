<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="shop.api.StockTest" time="0.006" tests="1" errors="1" skipped="0" failures="0">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="" classname="shop.api.StockTest" time="0.006">
    <error message="warehouse is closed" type="java.lang.IllegalStateException"><![CDATA[java.lang.IllegalStateException: warehouse is closed
	at shop.api.StockTest.openWarehouse(StockTest.java:9)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></error>
  </testcase>
</testsuite>