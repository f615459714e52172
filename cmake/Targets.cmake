# How a folder of lib/ and a file of tools/ become targets.
add_library(precompiled OBJECT ${PROJECT_SOURCE_DIR}/cmake/Precompiled.cpp)
target_precompile_headers(precompiled PRIVATE ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

function(bytespec_precompiled target)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM precompiled)
  endif()
endfunction()

# lib/FOLDER/*.cpp, and whatever lib/FOLDER/Generated.cmake adds to it. The target of a/b is a-b.
function(bytespec_library folder)
  string(REPLACE / - name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  bytespec_precompiled(${name})
  include(${PROJECT_SOURCE_DIR}/lib/${folder}/Generated.cmake OPTIONAL)
endfunction()

# Adds lib/FOLDER/*.cpp to a library whose parts depend on each other.
function(bytespec_part name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/${folder}/*.cpp)
  target_sources(${name} PRIVATE ${sources})
endfunction()

# The target `tools` is every executable, without the tests.
add_custom_target(tools)
function(bytespec_tool name)
  add_executable(${name} tools/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  bytespec_precompiled(${name})
  add_dependencies(tools ${name})
endfunction()

# Links FILE into TARGET as the bytes from SYMBOL to SYMBOL_end; see support/Embedded.h.
function(bytespec_embed target symbol file)
  set(source ${CMAKE_BINARY_DIR}/embedded/${symbol}.s)
  file(CONFIGURE OUTPUT ${source} CONTENT [[
  .section .rodata
  .global @symbol@, @symbol@_end
@symbol@:
  .incbin "@file@"
@symbol@_end:
  .section .note.GNU-stack,"",%progbits
]] @ONLY)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
endfunction()
