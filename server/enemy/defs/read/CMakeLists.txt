find_package(fmt CONFIG REQUIRED)
skerry_library(enemy STARTUP PUBLIC skerry::battle skerry::document PRIVATE fmt::fmt)
