<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.StockTest" time="0.007" tests="1" errors="1" skipped="0" failures="0">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="shop.api.StockTest" classname="shop.api.StockTest" time="0.007">
    <error message="warehouse is closed" type="java.lang.IllegalStateException">java.lang.IllegalStateException: warehouse is closed
	at shop.api.StockTest.openWarehouse(StockTest.java:9)
</error>
  </testcase>
</testsuite>