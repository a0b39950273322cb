<?xml version="1.0" encoding="UTF-8"?>
<checkstyle version="9.3">
<file name="/home/ci/shop/core/src/main/java/shop/core/Money.java">
</file>
</checkstyle>
