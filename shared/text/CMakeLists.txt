pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
skerry_library(text PUBLIC skerry::core PRIVATE PkgConfig::Utf8proc)
