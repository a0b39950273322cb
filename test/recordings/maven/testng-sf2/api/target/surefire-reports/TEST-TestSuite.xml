<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="TestSuite" time="0.72" tests="6" errors="0" skipped="1" failures="3">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="openWarehouse" classname="shop.api.StockTest" time="0.403">
    <failure message="warehouse is closed" type="java.lang.IllegalStateException">java.lang.IllegalStateException: warehouse is closed
	at shop.api.StockTest.openWarehouse(StockTest.java:9)
</failure>
    <system-err><![CDATA[SLF4J: Failed to load class "org.slf4j.impl.StaticLoggerBinder".
SLF4J: Defaulting to no-operation (NOP) logger implementation
SLF4J: See http://www.slf4j.org/codes.html#StaticLoggerBinder for further details.
]]></system-err>
  </testcase>
  <testcase name="reserves" classname="shop.api.StockTest" time="0">
    <skipped message="warehouse is closed"/>
  </testcase>
  <testcase name="isOdd" classname="shop.api.CartTest" time="0.005"/>
  <testcase name="isOdd" classname="shop.api.CartTest" time="0.013">
    <failure message="two expected [1] but found [0]" type="java.lang.AssertionError">java.lang.AssertionError: two expected [1] but found [0]
	at shop.api.CartTest.isOdd(CartTest.java:14)
</failure>
  </testcase>
  <testcase name="isOdd" classname="shop.api.CartTest" time="0.004"/>
  <testcase name="isOdd" classname="shop.api.CartTest" time="0">
    <failure message="four expected [1] but found [0]" type="java.lang.AssertionError">java.lang.AssertionError: four expected [1] but found [0]
	at shop.api.CartTest.isOdd(CartTest.java:14)
</failure>
  </testcase>
</testsuite>