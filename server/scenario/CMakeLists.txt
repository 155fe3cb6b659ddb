find_package(fmt CONFIG REQUIRED)
skerry_library(scenario STARTUP PUBLIC skerry::content skerry::sim PRIVATE fmt::fmt)
