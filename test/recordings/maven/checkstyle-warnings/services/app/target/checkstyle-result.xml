<?xml version="1.0" encoding="UTF-8"?>
<checkstyle version="9.3">
<file name="/home/ci/shop/services/app/src/main/java/shop/app/App.java">
</file>
</checkstyle>
