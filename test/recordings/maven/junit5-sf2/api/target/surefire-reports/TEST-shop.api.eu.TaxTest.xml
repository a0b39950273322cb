<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.eu.TaxTest" time="0" tests="1" errors="0" skipped="0" failures="1">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="addsTax" classname="shop.api.eu.TaxTest" time="0">
    <failure message="no rate for region-eu" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: no rate for region-eu
	at shop.api.eu.TaxTest.addsTax(TaxTest.java:9)
</failure>
  </testcase>
</testsuite>