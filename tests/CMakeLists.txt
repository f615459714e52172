find_package(GTest REQUIRED)

# tests/unit/LAYER/*.cpp become one executable for each layer.
file(GLOB layers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(layer ${layers})
  file(GLOB sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  add_executable(${layer}-test ${sources})
  set_target_properties(${layer}-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
  target_link_libraries(${layer}-test PRIVATE ${layer} GTest::gtest_main)
  target_compile_options(${layer}-test PRIVATE -O0)
  include(unit/${layer}/Test.cmake OPTIONAL)
  add_test(NAME unit-${layer} COMMAND ${layer}-test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
