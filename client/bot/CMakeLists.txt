find_package(nlohmann_json CONFIG REQUIRED)
skerry_library(bot PUBLIC skerry::brain skerry::link PRIVATE nlohmann_json::nlohmann_json)
skerry_program(skerry-bot skerry::bot skerry::cli)
