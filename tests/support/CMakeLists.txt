# A test starts programs with fork, so the tests that do are not built for Windows.
if(WIN32)
  set(posix_only EXCLUDE ^process)
endif()
skerry_library(test_support ${posix_only} PUBLIC doctest::doctest skerry::platform)
target_compile_options(skerry_test_support PRIVATE -O0)
target_compile_definitions(skerry_test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE SKERRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SKERRY_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set_source_files_properties(runner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
