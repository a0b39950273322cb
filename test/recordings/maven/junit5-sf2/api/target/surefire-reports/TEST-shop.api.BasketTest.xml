<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.BasketTest" time="0.011" tests="2" errors="0" skipped="0" failures="1">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="startsEmpty" classname="shop.api.BasketTest" time="0.005"/>
  <testcase name="countsDeposit" classname="shop.api.BasketTest$WhenFilled" time="0.003">
    <failure message="deposit ==&gt; expected: &lt;125&gt; but was: &lt;100&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: deposit ==> expected: <125> but was: <100>
	at shop.api.BasketTest$WhenFilled.countsDeposit(BasketTest.java:18)
]]></failure>
  </testcase>
</testsuite>