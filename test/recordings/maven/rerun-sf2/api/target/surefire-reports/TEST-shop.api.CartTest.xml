<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.CartTest" time="0.001" tests="4" errors="1" skipped="0" failures="1">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="failsOnce" classname="shop.api.CartTest" time="0">
    <flakyFailure message="cache is cold" type="java.lang.AssertionError">
      <stackTrace>java.lang.AssertionError: cache is cold
	at shop.api.CartTest.failsOnce(CartTest.java:12)
</stackTrace>
    </flakyFailure>
  </testcase>
  <testcase name="throwsOnce" classname="shop.api.CartTest" time="0">
    <flakyError message="lock is held" type="java.lang.IllegalStateException">
      <stackTrace>java.lang.IllegalStateException: lock is held
	at shop.api.CartTest.throwsOnce(CartTest.java:17)
</stackTrace>
    </flakyError>
  </testcase>
</testsuite>