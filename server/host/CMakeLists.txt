find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

# Neither library brings a CMake package or a pkg-config file to every system.
find_path(MINIUPNPC_INCLUDE_DIR miniupnpc/miniupnpc.h REQUIRED)
find_library(MINIUPNPC_LIBRARY miniupnpc REQUIRED)
find_path(NATPMP_INCLUDE_DIR natpmp.h REQUIRED)
find_library(NATPMP_LIBRARY natpmp REQUIRED)
add_library(skerry_port_mapping INTERFACE)
target_include_directories(skerry_port_mapping SYSTEM INTERFACE ${MINIUPNPC_INCLUDE_DIR} ${NATPMP_INCLUDE_DIR})
target_link_libraries(skerry_port_mapping INTERFACE ${MINIUPNPC_LIBRARY} ${NATPMP_LIBRARY})
if(WIN32)
  target_link_libraries(skerry_port_mapping INTERFACE ws2_32 iphlpapi)
  # Their headers take a library for a DLL unless they are told otherwise. Linking a DLL works either way.
  target_compile_definitions(skerry_port_mapping INTERFACE MINIUPNP_STATICLIB NATPMP_STATICLIB)
endif()

set(dependencies skerry::net skerry::record skerry::replica skerry::scenario skerry::threads fmt::fmt Threads::Threads)
skerry_library(host EXCLUDE "^(admin/|agones/|config/|reach/|telemetry/|serve\\.cpp)"
  PUBLIC ${dependencies} PRIVATE skerry_host_cold spdlog::spdlog SQLite::SQLite3)

# These parts do next to none of a tick's work, and they hold every include of Asio, Beast, nlohmann-json and spdlog.
# As one less optimised batch, they have those headers compiled only once.
file(GLOB cold_sources CONFIGURE_DEPENDS admin/*.cpp agones/*.cpp config/*.cpp reach/*.cpp telemetry/*.cpp serve.cpp)
add_library(skerry_host_cold OBJECT ${cold_sources})
target_compile_options(skerry_host_cold PRIVATE ${SKERRY_COLD_FLAGS})
if(WIN32)
  # Unoptimised, one batch has more names of sections than an object file's string table can hold.
  set_target_properties(skerry_host_cold PROPERTIES UNITY_BUILD_BATCH_SIZE 9)
endif()
target_link_libraries(skerry_host_cold PRIVATE ${dependencies} Boost::headers nlohmann_json::nlohmann_json spdlog::spdlog
  skerry_port_mapping)

skerry_program(skerry-server skerry::host skerry::cli)
