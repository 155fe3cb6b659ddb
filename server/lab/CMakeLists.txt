find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
skerry_library(lab PUBLIC skerry::scenario PRIVATE fmt::fmt)
skerry_program(skerry-lab skerry::lab CLI11::CLI11)
