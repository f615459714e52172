# From Debian's libcommons-lang3-java.
find_file(COMMONS_LANG_JAR commons-lang3.jar PATHS /usr/share/java REQUIRED)
target_compile_definitions(lift-test PRIVATE COMMONS_LANG_JAR="${COMMONS_LANG_JAR}")
target_link_libraries(lift-test PRIVATE blowup)
