<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.QuantityTest" time="0.264" tests="4" errors="0" skipped="0" failures="2">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="isOdd{int, String}[1]" classname="shop.api.QuantityTest" time="0.073"/>
  <testcase name="isOdd{int, String}[2]" classname="shop.api.QuantityTest" time="0.004">
    <failure message="two ==&gt; expected: &lt;1&gt; but was: &lt;0&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: two ==> expected: <1> but was: <0>
	at shop.api.QuantityTest.isOdd(QuantityTest.java:12)
]]></failure>
  </testcase>
  <testcase name="isOdd{int, String}[3]" classname="shop.api.QuantityTest" time="0.005"/>
  <testcase name="isOdd{int, String}[4]" classname="shop.api.QuantityTest" time="0.005">
    <failure message="four ==&gt; expected: &lt;1&gt; but was: &lt;0&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: four ==> expected: <1> but was: <0>
	at shop.api.QuantityTest.isOdd(QuantityTest.java:12)
]]></failure>
  </testcase>
</testsuite>