find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

skerry_library(host
  PUBLIC skerry::net skerry::record skerry::replica skerry::scenario fmt::fmt Threads::Threads
  PRIVATE Boost::headers spdlog::spdlog SQLite::SQLite3)
skerry_program(skerry-server skerry::host CLI11::CLI11)
