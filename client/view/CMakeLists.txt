find_package(SDL2 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

skerry_library(view
  PUBLIC skerry::link skerry::child_process
  PRIVATE SDL2::SDL2 PkgConfig::imgui PkgConfig::Zstd fmt::fmt nlohmann_json::nlohmann_json)
skerry_program(skerry skerry::view skerry::cli)
if(WIN32)
  set_target_properties(skerry PROPERTIES WIN32_EXECUTABLE ON)
  add_subdirectory(${PROJECT_SOURCE_DIR}/shared/platform/windows/console_launcher console_launcher)
endif()
