find_package(fmt CONFIG REQUIRED)
skerry_library(content STARTUP PUBLIC skerry::enemy skerry::platform PRIVATE fmt::fmt)
