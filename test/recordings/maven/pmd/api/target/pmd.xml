<?xml version="1.0" encoding="UTF-8"?>
<pmd xmlns="http://pmd.sourceforge.net/report/2.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://pmd.sourceforge.net/report/2.0.0 https://pmd.github.io/schema/report_2_0_0.xsd" version="7.17.0" timestamp="2026-12-25T17:22:16.454">
<file name="/home/ci/shop/api/src/main/java/shop/api/Coupon.java">
<violation beginline="4" endline="4" begincolumn="15" endcolumn="19" rule="UnusedPrivateField" ruleset="Best Practices" package="shop.api" class="Coupon" variable="uses" externalInfoUrl="https://docs.pmd-code.org/pmd-doc-7.17.0/pmd_rules_java_bestpractices.html#unusedprivatefield" priority="3">
Avoid unused private fields such as 'uses'.
</violation>
<violation beginline="7" endline="7" begincolumn="9" endcolumn="17" rule="UnusedLocalVariable" ruleset="Best Practices" package="shop.api" class="Coupon" method="apply" variable="discount" externalInfoUrl="https://docs.pmd-code.org/pmd-doc-7.17.0/pmd_rules_java_bestpractices.html#unusedlocalvariable" priority="3">
Avoid unused local variables such as 'discount'.
</violation>
</file>
</pmd>
