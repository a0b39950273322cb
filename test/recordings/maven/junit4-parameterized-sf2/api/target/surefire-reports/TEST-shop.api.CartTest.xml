<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.CartTest" time="0.16" tests="4" errors="0" skipped="0" failures="2">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="isOdd[0: cents=11, v1.2]" classname="shop.api.CartTest" time="0.018"/>
  <testcase name="isOdd[1: cents=22, v1.2]" classname="shop.api.CartTest" time="0.009">
    <failure message="price 22 expected:&lt;1&gt; but was:&lt;0&gt;" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: price 22 expected:<1> but was:<0>
	at shop.api.CartTest.isOdd(CartTest.java:19)
]]></failure>
  </testcase>
  <testcase name="isOdd[2: cents=33, v1.2]" classname="shop.api.CartTest" time="0"/>
  <testcase name="isOdd[3: cents=44, v1.2]" classname="shop.api.CartTest" time="0">
    <failure message="price 44 expected:&lt;1&gt; but was:&lt;0&gt;" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: price 44 expected:<1> but was:<0>
	at shop.api.CartTest.isOdd(CartTest.java:19)
]]></failure>
  </testcase>
</testsuite>