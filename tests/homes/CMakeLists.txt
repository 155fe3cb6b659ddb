# The homes take minutes, so they have the label `long`, and only scripts/test-long runs them.
add_executable(delay-line EXCLUDE_FROM_ALL delay_line.cpp)
target_compile_features(delay-line PRIVATE cxx_std_20)
set_target_properties(delay-line PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

add_custom_target(test-homes)
add_dependencies(test-homes delay-line skerry-server skerry-bot skerry-relay)
if(SKERRY_WINDOW)
  add_dependencies(test-homes skerry)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cases.sh)
file(STRINGS cases.sh cases REGEX "^test_")
foreach(case IN LISTS cases)
  string(REGEX REPLACE "^test_([a-z0-9_]+).*" "\\1" name ${case})
  add_test(NAME homes/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${name})
  set_tests_properties(homes/${name} PROPERTIES LABELS long TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()
