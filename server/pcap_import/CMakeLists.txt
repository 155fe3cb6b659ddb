if(NOT SKERRY_IMPORT)
  return()
endif()
find_package(fmt CONFIG REQUIRED)
pkg_check_modules(ENet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(Pcap REQUIRED IMPORTED_TARGET libpcap)
find_package(ZLIB REQUIRED)
skerry_library(pcap_import COLD PUBLIC skerry::net
  PRIVATE skerry::capture fmt::fmt PkgConfig::ENet PkgConfig::Pcap ZLIB::ZLIB)
