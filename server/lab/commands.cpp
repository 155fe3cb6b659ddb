#include "server/lab/commands.hpp"

#include "server/document/files.hpp"
#include "server/lab/manual.hpp"
#include "server/lab/output.hpp"
#include "server/scenario/file.hpp"
#include "shared/core/program.hpp"
#include "shared/platform/directories.hpp"

#include <fmt/format.h>

#include <iostream>

namespace skerry::lab {
namespace {

namespace exit_status = core::exit_status;

} // namespace

int check_data(const std::string& overlay) {
    document::Findings findings;
    const content::Library library = content::read_library(content::read_data(overlay), findings);
    // The bundled scenarios are about the bundled enemies, which an overlay may have replaced.
    const document::DataFiles scenarios = content::read_scenario_folder(
        overlay.empty() ? platform::bundled_data_dir() : std::filesystem::path(overlay));
    scenario::check_scenarios(scenarios, library, findings);
    const document::Problems problems = findings.problems();
    print_problems(problems);
    const std::size_t errors =
        std::ranges::count(problems, document::Severity::error, &document::Problem::severity);
    if (errors > 0) {
        std::cout << "not usable: " << counted(errors, "error") << '\n';
        return flush_output(exit_status::bad_input);
    }
    const content::Content& content = library.content;
    std::cout << fmt::format(
        "ok: {}, {}, {}, {}, {}{}\n", counted(content.enemies.size(), "enemy", "enemies"),
        counted(content.models.size(), "model"), counted(content.techniques.size(), "technique"),
        counted(content.lands.size(), "land"), counted(scenarios.bytes.size(), "scenario"),
        problems.empty() ? "" : "; " + counted(problems.size(), "warning"));
    return flush_output(exit_status::fine);
}

int print_clip(const std::string& token, const std::vector<std::string>& names) {
    if (names.size() > enemy::defs::max_clips) {
        std::cerr << "error: a rig has at most " << enemy::defs::max_clips << " clips\n";
        return exit_status::bad_input;
    }
    enemy::defs::Rig rig;
    for (const std::string& name : names) {
        rig.clips.push_back({name, one_tick});
    }
    const world::ClipId clip = find_clip(
        rig, token, token == "atk" ? enemy::defs::ClipUse::main_attack : enemy::defs::ClipUse::ordinary);
    std::cout << (clip == world::ClipId::none ? "none" : names[index_of(clip)]) << '\n';
    return flush_output(exit_status::fine);
}

int print_schema(const std::string& kind) {
    std::vector<std::string_view> names;
    for (const document::FileKind& file : all_file_kinds()) {
        if (file.name == kind) {
            std::cout << schema_of(file);
            return flush_output(exit_status::fine);
        }
        names.push_back(file.name);
    }
    std::cerr << fmt::format("error: there is no kind of file \"{}\"; {}\n", kind,
                             document::suggestion(kind, names));
    return exit_status::bad_input;
}

int print_reference() {
    std::cout << key_reference();
    return flush_output(exit_status::fine);
}

} // namespace skerry::lab
