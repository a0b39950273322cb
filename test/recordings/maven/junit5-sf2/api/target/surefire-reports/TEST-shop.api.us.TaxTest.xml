<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.us.TaxTest" time="0.112" tests="1" errors="0" skipped="0" failures="1">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="addsTax" classname="shop.api.us.TaxTest" time="0.055">
    <failure message="no rate for region-us" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: no rate for region-us
	at shop.api.us.TaxTest.addsTax(TaxTest.java:9)
</failure>
  </testcase>
</testsuite>