#include "shared/platform/directories.hpp"

#include "shared/platform/windows/win32.hpp"

namespace skerry::platform {
namespace {

/// The local folder does not roam to other machines, where a second copy of a world would diverge.
std::filesystem::path under_local_data(const Environment& variables, const std::filesystem::path& ours) {
    if (const std::filesystem::path named = variable("LOCALAPPDATA", variables); !named.empty()) {
        return named / "Skerry" / ours;
    }
    const std::filesystem::path home = variable("HOME", variables);
    return home.empty() ? "" : home / "AppData" / "Local" / "Skerry" / ours;
}

} // namespace

std::filesystem::path program_dir() {
    constexpr DWORD longest_path = 32768;
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    return std::filesystem::path(name).parent_path();
}

std::filesystem::path bundled_data_dir() {
    // A package has its programs at the top, where a player finds them. A build tree is laid out as on Linux.
    std::error_code ignored;
    const std::filesystem::path in_build_tree = program_dir().parent_path() / "share" / "skerry" / "data";
    const std::filesystem::path in_package = program_dir() / "data";
    return !exists(in_package, ignored) && exists(in_build_tree, ignored) ? in_build_tree : in_package;
}

std::filesystem::path default_profile_dir() {
    return under_local_data(environment(), "profile");
}

std::filesystem::path default_state_dir(const Environment& variables) {
    return under_local_data(variables, "server");
}

std::filesystem::path default_capture_dir() {
    return under_local_data(environment(), std::filesystem::path("server") / "captures");
}

std::optional<std::filesystem::path> system_font(bool bold) {
    // The screens are laid out for DejaVu Sans, which a package carries. Verdana is the nearest that Windows
    // has.
    const std::filesystem::path fonts = std::filesystem::path(variable("WINDIR")) / "Fonts";
    for (const std::filesystem::path& file :
         {program_dir() / "fonts" / (bold ? "DejaVuSans-Bold.ttf" : "DejaVuSans.ttf"),
          fonts / (bold ? "verdanab.ttf" : "verdana.ttf"), fonts / (bold ? "segoeuib.ttf" : "segoeui.ttf")}) {
        if (std::error_code ignored; is_regular_file(file, ignored)) {
            return file;
        }
    }
    return std::nullopt;
}

} // namespace skerry::platform
