<?xml version="1.0" encoding="UTF-8"?>
<checkstyle version="9.3">
<file name="/home/ci/shop/api/src/main/java/shop/api/Coupon.java">
<error line="4" column="5" severity="warning" message="Comment matches to-do format &apos;TODO:&apos;." source="com.puppycrawl.tools.checkstyle.checks.TodoCommentCheck"/>
</file>
<file name="/home/ci/shop/api/src/main/java/shop/api/Cart.java">
</file>
</checkstyle>
