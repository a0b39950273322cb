<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.PriceSpec" tests="4" skipped="0" failures="2" errors="0" timestamp="2027-01-01T05:29:10.696Z" hostname="ci" time="3.657">
  <properties/>
  <testcase name="rounds 2.5 up" classname="shop.PriceSpec" time="2.81">
    <failure message="org.spockframework.runtime.SpockComparisonFailure: Condition not satisfied:&#10;&#10;Math.rint(2.5d) == 3d&#10;|    |          |&#10;|    2.0        false&#10;class java.lang.Math&#10;" type="org.spockframework.runtime.SpockComparisonFailure">Condition not satisfied:

Math.rint(2.5d) == 3d
|    |          |
|    2.0        false
class java.lang.Math

	at shop.PriceSpec.rounds 2.5 up(PriceSpec.groovy:4)
</failure>
  </testcase>
  <testcase name="1 and/or 1 make 2" classname="shop.PriceSpec" time="0.351"/>
  <testcase name="2 and/or 3 make 4" classname="shop.PriceSpec" time="0.108">
    <failure message="org.spockframework.runtime.SpockComparisonFailure: Condition not satisfied:&#10;&#10;a + b == c&#10;| | | |  |&#10;2 5 3 |  4&#10;      false&#10;" type="org.spockframework.runtime.SpockComparisonFailure">Condition not satisfied:

a + b == c
| | | |  |
2 5 3 |  4
      false

	at shop.PriceSpec.#a and/or #b make #c(PriceSpec.groovy:7)
</failure>
  </testcase>
  <testcase name="passes" classname="shop.PriceSpec" time="0.066"/>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
