pkg_check_modules(ENet REQUIRED IMPORTED_TARGET libenet)
skerry_library(fuzz
  PUBLIC skerry::bot skerry::host skerry::pcap_import skerry::relay_server skerry::test_harness
  PRIVATE PkgConfig::ENet)
# The tests' own code is not what a fuzzer should explore.
target_compile_options(skerry_fuzz PRIVATE -O0 $<$<BOOL:${SKERRY_FUZZ}>:-fno-sanitize=fuzzer-no-link>)

if(SKERRY_FUZZ)
  add_executable(skerry-fuzz main.cpp)
  target_link_libraries(skerry-fuzz PRIVATE skerry::fuzz)
  target_link_options(skerry-fuzz PRIVATE -fsanitize=fuzzer)
else()
  # Only libFuzzer can link it, but every build compiles it.
  add_library(skerry_fuzz_entry OBJECT main.cpp)
  target_link_libraries(skerry_fuzz_entry PRIVATE skerry::fuzz)
endif()
