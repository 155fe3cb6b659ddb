find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
skerry_library(content PUBLIC skerry::core skerry::world PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
