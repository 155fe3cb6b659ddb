#include <codecvt>
#include <locale>

// libstdc++ 12.2 writes a path's text as UTF-8 but reads it as Latin-1, so "Åsa" would name another folder.
// For that compiler, the linker sends the paths' calls of codecvt<wchar_t>::do_in here instead.

namespace {

using WideCodec = std::codecvt<wchar_t, char, std::mbstate_t>;

} // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): the linker must see it
WideCodec::result read_as_utf8(const WideCodec* /*self*/, std::mbstate_t& state, const char* from,
                               const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                               wchar_t*& to_next) __asm__("__wrap_" SKERRY_WRAPPED_SYMBOL);

WideCodec::result read_as_utf8(const WideCodec* /*self*/, std::mbstate_t& state, const char* from,
                               const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                               wchar_t*& to_next) {
    // NOLINTNEXTLINE(clang-diagnostic-deprecated-declarations): it is what the paths use in the other
    // direction
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}
