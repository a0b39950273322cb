<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.CartTest" tests="1" skipped="0" failures="0" errors="0" timestamp="2027-01-01T05:27:00.832Z" hostname="ci" time="0.052">
  <properties/>
  <testcase name="starts()" classname="shop.CartTest" time="0.031"/>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
