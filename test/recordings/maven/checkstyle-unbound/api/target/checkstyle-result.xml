<?xml version="1.0" encoding="UTF-8"?>
<checkstyle version="9.3">
<file name="/home/ci/shop/api/src/main/java/shop/api/Coupon.java">
<error line="3" column="17" severity="error" message="Using the &apos;.*&apos; form of import should be avoided - java.util.*." source="com.puppycrawl.tools.checkstyle.checks.imports.AvoidStarImportCheck"/>
<error line="6" column="5" severity="warning" message="Comment matches to-do format &apos;TODO:&apos;." source="com.puppycrawl.tools.checkstyle.checks.TodoCommentCheck"/>
<error line="8" column="5" severity="error" message="&apos;if&apos; construct must use &apos;{}&apos;s." source="com.puppycrawl.tools.checkstyle.checks.blocks.NeedBracesCheck"/>
</file>
<file name="/home/ci/shop/api/src/main/java/shop/api/Cart.java">
</file>
</checkstyle>
