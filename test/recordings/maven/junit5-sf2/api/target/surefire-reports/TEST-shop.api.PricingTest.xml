<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.PricingTest" time="0.01" tests="1" errors="0" skipped="0" failures="1">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="roundsUp" classname="shop.api.PricingTest" time="0">
    <failure message="rounding ==&gt; expected: &lt;105&gt; but was: &lt;101&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: rounding ==> expected: <105> but was: <101>
	at shop.api.PricingTest.roundsUp(PricingTest.java:11)
]]></failure>
  </testcase>
</testsuite>