<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.DiscountTest" time="0.096" tests="2" errors="0" skipped="0" failures="1">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="startsEmpty" classname="shop.api.DiscountTest" time="0.029"/>
  <testcase name="takesTenPercentOff" classname="shop.api.DiscountTest" time="0.025">
    <failure message="expected: &lt;90&gt; but was: &lt;100&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <90> but was: <100>
	at shop.api.DiscountTest.takesTenPercentOff(DiscountTest.java:14)
]]></failure>
  </testcase>
</testsuite>