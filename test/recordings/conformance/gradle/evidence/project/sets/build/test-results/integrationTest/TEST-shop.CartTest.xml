<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.CartTest" tests="1" skipped="0" failures="1" errors="0" timestamp="2027-01-01T05:27:36.071Z" hostname="ci" time="0.391">
  <properties/>
  <testcase name="total()" classname="shop.CartTest" time="0.322">
    <failure message="java.lang.AssertionError: line 3" type="java.lang.AssertionError">java.lang.AssertionError: line 3
	at shop.CartTest.total(CartTest.java:3)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
