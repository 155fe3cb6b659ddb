find_package(SDL2 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

skerry_library(view
  PUBLIC skerry::link
  PRIVATE SDL2::SDL2 PkgConfig::imgui fmt::fmt nlohmann_json::nlohmann_json)
skerry_program(skerry skerry::view CLI11::CLI11)
