#include "shared/platform/directories.hpp"

#include <unistd.h>

namespace skerry::platform {
namespace {

std::filesystem::path xdg_dir(const Environment& variables, const char* name, const char* under_home,
                              const char* ours) {
    if (const std::filesystem::path named = variable(name, variables); named.is_absolute()) {
        return named / ours;
    }
    const std::filesystem::path home = variable("HOME", variables);
    return home.empty() ? "" : home / under_home / ours;
}

} // namespace

std::filesystem::path program_dir() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

std::filesystem::path bundled_data_dir() {
    return program_dir().parent_path() / "share" / "skerry" / "data";
}

std::filesystem::path default_profile_dir() {
    return xdg_dir(environment(), "XDG_CONFIG_HOME", ".config", "skerry");
}

std::filesystem::path default_state_dir(const Environment& variables) {
    return xdg_dir(variables, "XDG_STATE_HOME", ".local/state", "skerry");
}

std::filesystem::path default_capture_dir() {
    return xdg_dir(environment(), "XDG_STATE_HOME", ".local/state", "skerry/captures");
}

std::optional<std::filesystem::path> system_font(bool bold) {
    const std::filesystem::path bundled = bundled_data_dir().parent_path() / "fonts";
    const std::filesystem::path fonts = "/usr/share/fonts";
    for (const std::filesystem::path& folder :
         {bundled, fonts / "truetype/dejavu", fonts / "dejavu-sans-fonts", fonts / "dejavu", fonts / "TTF"}) {
        auto file = folder / (bold ? "DejaVuSans-Bold.ttf" : "DejaVuSans.ttf");
        if (access(file.c_str(), R_OK) == 0) {
            return file;
        }
    }
    return std::nullopt;
}

} // namespace skerry::platform
