<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-failsafe-plugin/xsd/failsafe-test-report.xsd" name="shop.api.CheckoutIT" time="0.067" tests="1" errors="0" skipped="0" failures="1">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="addsShipping" classname="shop.api.CheckoutIT" time="0.036">
    <failure message="expected: &lt;599&gt; but was: &lt;100&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <599> but was: <100>
	at shop.api.CheckoutIT.addsShipping(CheckoutIT.java:9)
]]></failure>
  </testcase>
</testsuite>