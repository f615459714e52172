target_link_libraries(wp-test PRIVATE blowup)
