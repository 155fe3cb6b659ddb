skerry_tests(sample)
add_dependencies(test-sample skerry_enemy)
# A program that links instrumented libraries needs their sanitizers too.
get_directory_property(link_options LINK_OPTIONS)
list(JOIN link_options " " link_options)
target_compile_definitions(test-sample PRIVATE
  SKERRY_CMAKE="${CMAKE_COMMAND}" SKERRY_BUILD_TREE="${PROJECT_BINARY_DIR}" SKERRY_COMPILER="${CMAKE_CXX_COMPILER}"
  SKERRY_LINK_OPTIONS="${link_options}")

# The test builds the sample against the installed package. This holds it to our warnings and to the linter.
add_library(skerry_sample OBJECT ${PROJECT_SOURCE_DIR}/samples/duel/main.cpp)
target_link_libraries(skerry_sample PRIVATE skerry::enemy)
target_compile_options(skerry_sample PRIVATE -O0)
