target_link_libraries(rules-test PRIVATE classfile)
