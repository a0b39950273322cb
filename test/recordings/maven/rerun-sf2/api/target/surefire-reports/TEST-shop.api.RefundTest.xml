<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.api.RefundTest" time="0.147" tests="6" errors="3" skipped="0" failures="3">
  <properties>
    <property name="basedir" value="/home/ci/shop/api"/>
  </properties>
  <testcase name="alwaysFails" classname="shop.api.RefundTest" time="0.014">
    <failure message="refund expected:&lt;-100&gt; but was:&lt;0&gt;" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: refund expected:<-100> but was:<0>
	at shop.api.RefundTest.alwaysFails(RefundTest.java:9)
]]></failure>
    <rerunFailure message="refund expected:&lt;-100&gt; but was:&lt;0&gt;" type="java.lang.AssertionError">
      <stackTrace><![CDATA[java.lang.AssertionError: refund expected:<-100> but was:<0>
	at shop.api.RefundTest.alwaysFails(RefundTest.java:9)
]]></stackTrace>
    </rerunFailure>
    <rerunFailure message="refund expected:&lt;-100&gt; but was:&lt;0&gt;" type="java.lang.AssertionError">
      <stackTrace><![CDATA[java.lang.AssertionError: refund expected:<-100> but was:<0>
	at shop.api.RefundTest.alwaysFails(RefundTest.java:9)
]]></stackTrace>
    </rerunFailure>
  </testcase>
  <testcase name="alwaysThrows" classname="shop.api.RefundTest" time="0.001">
    <error message="no partial refunds" type="java.lang.UnsupportedOperationException">java.lang.UnsupportedOperationException: no partial refunds
	at shop.api.RefundTest.alwaysThrows(RefundTest.java:14)
</error>
    <rerunError message="no partial refunds" type="java.lang.UnsupportedOperationException">
      <stackTrace>java.lang.UnsupportedOperationException: no partial refunds
	at shop.api.RefundTest.alwaysThrows(RefundTest.java:14)
</stackTrace>
    </rerunError>
    <rerunError message="no partial refunds" type="java.lang.UnsupportedOperationException">
      <stackTrace>java.lang.UnsupportedOperationException: no partial refunds
	at shop.api.RefundTest.alwaysThrows(RefundTest.java:14)
</stackTrace>
    </rerunError>
  </testcase>
</testsuite>