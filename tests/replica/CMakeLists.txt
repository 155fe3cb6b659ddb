find_package(FlatBuffers CONFIG REQUIRED)
skerry_tests(replica skerry::replica skerry::proto)
target_compile_definitions(test-replica PRIVATE
  SKERRY_COMPILER="${CMAKE_CXX_COMPILER}" SKERRY_FLATC="$<TARGET_FILE:flatbuffers::flatc>"
  SKERRY_GENERATED="${PROJECT_BINARY_DIR}/generated")
