skerry_library(test_support PUBLIC doctest::doctest skerry::core)
target_compile_options(skerry_test_support PRIVATE -O0)
target_compile_definitions(skerry_test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE SKERRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SKERRY_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set_source_files_properties(runner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
