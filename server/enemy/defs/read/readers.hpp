#pragma once

#include "server/document/files.hpp"
#include "server/document/notation.hpp"
#include "server/enemy/defs/definitions.hpp"
#include "server/enemy/defs/read/enemy_files.hpp"
#include "server/enemy/defs/read/rig.hpp"

// The readers of each part of an enemy. A game needs them only if its own files refer to enemies, or vary
// them.

namespace skerry::enemy::defs {

// Keys are listed in the documents' notation, which would be unreadable with a prefix on every word.
using namespace document;

// Figures are multiplied together in 32 bits: a stat by difficulty, elite and host factors, and damage by the
// attack's multiplier, weakness, shattering and vulnerability. These limits keep every such product in range.
constexpr double max_multiplier = 20;
constexpr double max_stat_factor = 4;
constexpr double max_large_factor = 10;

/// The statuses that an attack may inflict. They leave out `venom`, which comes from an attack's damage over
/// time.
inline constexpr auto inflictable_statuses =
    std::to_array({world::Status::burn, world::Status::freeze, world::Status::slow, world::Status::stun,
                   world::Status::paralysis, world::Status::poison, world::Status::devil,
                   world::Status::sleep, world::Status::charm});
constexpr Word<world::Status> inflictable_status{inflictable_statuses};

/// What later files need to know of earlier ones, beyond the definitions themselves.
struct Sources {
    std::vector<std::optional<Rig>> rigs; ///< For each model; absent if its file has errors.
    std::vector<Value> sheet_images;      ///< For each sheet, where its file names its picture.
    EnemyFiles enemy_files;
};

/// A file that cannot be read leaves a blank entry, so that the files which name it are not blamed too.
Sources read_definitions(const DataFiles& files, Definitions& definitions, Findings& findings);

std::optional<world::Archetype> resolve_enemy(const Value* id, const Definitions& definitions,
                                              Findings& findings);
std::optional<std::uint16_t> resolve_model(const Value* id, const Definitions& definitions,
                                           Findings& findings);

// rules.cpp

extern const TuningFile<Rules> ai_file;
extern const TuningFile<Rules> enemy_rules_file;
extern const TuningFile<Rules> statuses_file;
Rules read_rules(const DataFiles& files, Findings& findings);

// model.cpp

struct RiggedModel {
    world::Model model;
    Rig rig;
    bool sheet_at_fault = false; ///< The errors are in the sheet's own file, and the rig lacks its tags.
};

struct ExportedSheet;
struct NamedVoice;

FileKind model_file();
/// It is read in voice.cpp.
FileKind voice_file();
RiggedModel read_model(const Value& checked, const std::vector<ExportedSheet>& exports,
                       const std::vector<NamedVoice>& voices, Findings& findings);

/// Finds an enemy's clips in its model's rig. A token that was written and finds nothing is only a warning:
/// an enemy must work with any rig.
class ClipFinder {
public:
    /// With no rig, because the model is at fault, it finds nothing and says nothing.
    ClipFinder(const Rig* rig, Findings& findings) : rig_(rig), findings_(&findings) {}

    world::ClipId find(std::string_view token, ClipUse use = ClipUse::ordinary) const;
    /// "none" finds nothing, on purpose.
    world::ClipId find(const Value& token, ClipUse use = ClipUse::ordinary) const;
    /// The clip of the token that was written, if one was, and otherwise of the usual token.
    world::ClipId find(const Value* token, std::string_view usual) const;
    /// For a clip that is played over and over.
    world::ClipId find_loop(std::string_view token) const;
    world::ClipId find_loop(const Value& token) const;
    Stride stride_of(world::ClipId loop) const { return rig_ == nullptr ? Stride{} : rig_->stride_of(loop); }
    /// 0 for a pose, and for no clip.
    Ticks length_of(world::ClipId clip) const { return rig_ == nullptr ? Ticks{} : rig_->length_of(clip); }

private:
    world::ClipId warn_if_none(world::ClipId clip, const Value& token) const;

    const Rig* rig_;
    Findings* findings_;
};

// timeline.cpp

/// An attack's timing as it was written: in seconds, in fractions of its clip, or some of each.
struct TimelineDraft {
    std::optional<Ticks> telegraph;
    std::optional<Ticks> active;
    std::optional<Ticks> recovery;
    Range<Ratio> window{{350}, {600}};
    const Value* clip = nullptr;
    const Value* segments = nullptr;
    std::vector<const Value*> windup_clips;
};

void list_timeline_keys(Keys& keys, TimelineDraft& draft);

/// Finds the attack's clips and fixes its timeline in ticks. Its name and kind must be set.
void lay_out_timeline(const TimelineDraft& draft, const ClipFinder& clips, Attack& attack);

// attack.cpp

struct TechniqueFile {
    Technique technique;
    std::optional<std::int32_t> player_order; ///< Absent: only enemies use it.
};

FileKind technique_file();
TechniqueFile read_technique(const Value& checked);

Form attack_form();
/// Reads an entry of an enemy's `attacks`.
Attack read_attack(const Value& checked, const Definitions& definitions, const ClipFinder& clips,
                   Findings& findings);

// behavior.cpp

/// The tokens that a file gives for the clips of walking.
struct GaitDraft {
    const Value* forward = nullptr;
    const Value* back = nullptr;
    const Value* left = nullptr;
    const Value* right = nullptr;
    const Value* still = nullptr;
    const Value* target_left = nullptr;
    const Value* target_right = nullptr;
};

void list_gait_keys(Keys& keys, GaitDraft& gait);
/// `gait`, with the clips of the tokens that were written.
Gait amended(Gait gait, const GaitDraft& draft, const ClipFinder& clips);
/// The gaits of the enemy and of its behaviors that have a start or an end.
std::vector<Stride> strides_of(const Enemy& enemy, const ClipFinder& clips);

Form behavior_form();
/// Reads an enemy's `behaviors`. Its attacks and its clips must be set.
std::vector<Behavior> read_behaviors(const std::vector<const Value*>& checked, const Enemy& enemy,
                                     const ClipFinder& clips, Findings& findings);

/// Attacks that one file puts in a slot share it, and take it from those that an ancestor put there.
void settle_slots(const Value& whole, Enemy& enemy);
/// The first attack in the slot.
AttackId attack_in(const Enemy& enemy, Slot slot);

// advice.cpp

/// Warns of each behavior that can never be chosen, and of distances at which none is sure to hold.
/// `list` is the enemy's `behaviors` as written, with nothing in it refused.
void advise_on_behaviors(const Enemy& enemy, const Value& list, Findings& findings);

/// Whether one of the enemy's behaviors names the attack, or can pick it or fire it.
bool can_use(const Behavior& behavior, const Enemy& enemy, const Attack& attack);

// inert.cpp

/// Warns of the clips that the enemy will play and that its rig lacks.
void warn_of_rig(const Enemy& enemy, const Value& whole, const Sources& sources, Findings& findings);

/// Warns of whatever an enemy has that can never do anything, and of clips that it would play and lacks.
/// `whole` is all that it says and inherits, with nothing in it refused.
void warn_of_inert_parts(const Enemy& enemy, const Value& whole, const Sources& sources, Findings& findings);

// enemy.cpp

FileKind enemy_file();
/// It is read in overlay.cpp.
FileKind overlay_file();

/// Checks and reads all that an enemy says and inherits.
Enemy read_enemy(const std::string& id, Value whole, const Definitions& definitions, const Sources& sources,
                 Findings& findings);

/// Finds what faults it can in an enemy whose ancestors are unknown.
void check_enemy_patch(Value patch, Findings& findings);

Several<Object<DropChance>> drop_table();

} // namespace skerry::enemy::defs
