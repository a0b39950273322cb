<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.billing.InvoiceTest" time="0.083" tests="1" errors="0" skipped="0" failures="1">
  <properties>
    <property name="basedir" value="/home/ci/shop/billing"/>
  </properties>
  <testcase name="addsVat" classname="shop.billing.InvoiceTest" time="0.049">
    <failure message="expected: &lt;119&gt; but was: &lt;100&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <119> but was: <100>
	at shop.billing.InvoiceTest.addsVat(InvoiceTest.java:10)
]]></failure>
  </testcase>
</testsuite>