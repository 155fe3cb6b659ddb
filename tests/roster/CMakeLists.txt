skerry_tests(roster skerry::scenario)
add_dependencies(test-roster skerry-lab)

# The lab of a preset that uses the other compiler. scripts/test builds it.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(other_lab ${PROJECT_SOURCE_DIR}/build/debug/bin/skerry-lab)
else()
  set(other_lab ${PROJECT_SOURCE_DIR}/build/bin/skerry-lab)
endif()
target_compile_definitions(test-roster PRIVATE SKERRY_OTHER_LAB="${other_lab}")
