<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="shop.core.MoneyTest" time="0.137" tests="1" errors="0" skipped="0" failures="0">
  <properties>
    <property name="basedir" value="/home/ci/shop/core"/>
  </properties>
  <testcase name="adds" classname="shop.core.MoneyTest" time="0.074"/>
</testsuite>