find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
skerry_library(lab COLD EXCLUDE ^import PUBLIC skerry::balance skerry::record skerry::scenario
  PRIVATE skerry::redaction skerry::text skerry::threads fmt::fmt nlohmann_json::nlohmann_json)
skerry_program(skerry-lab skerry::lab skerry::cli)

# Of all the commands, only `import` needs ENet and libpcap.
if(SKERRY_IMPORT)
  target_sources(skerry_lab PRIVATE import.cpp)
  target_link_libraries(skerry_lab PRIVATE skerry::pcap_import)
else()
  target_sources(skerry_lab PRIVATE import_absent.cpp)
endif()
# Outside the batch, they leave it the same in both builds, which can then share a compiler cache.
set_source_files_properties(import.cpp import_absent.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
