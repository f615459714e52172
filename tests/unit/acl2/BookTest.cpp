#include "Certify.h"

#include "acl2/Book.h"
#include "ir/Sexp.h"
#include "ir/Text.h"

namespace bytespec::acl2 {
namespace {

/// A method that calls the others in turn.
Translation caller(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> callees) {
  std::string text = "(method A." + name.str() + "()V static";
  for (const auto [index, callee] : llvm::enumerate(callees))
    text += " (call " + std::to_string(index + 1) + " (call A." + callee.str() + "()V))";
  return translate(parseUnit(readSexp(text + " (return))", {}), Stage::Named));
}

TEST(Acl2Books, EachGroupCertifiesOnTopOfItsCallees) {
  const std::vector<Group> groups =
      groupsOf({caller("top", {"even", "leaf"}), caller("even", {"odd"}),
                caller("odd", {"leaf", "even"}), caller("leaf", {})});
  ASSERT_EQ(groups.size(), 3U);
  EXPECT_EQ(groups[1].members.size(), 2U);
  EXPECT_EQ(groups[2].callees, (std::vector<size_t>{0, 1}));

  const Folder folder;
  ASSERT_TRUE(folder.certifies("support", {}, writeSupport));
  const auto nameOf = [](size_t group) { return "group" + std::to_string(group); };
  for (size_t index = 0; index < groups.size(); ++index) {
    std::vector<std::string> includes = {"support"};
    llvm::append_range(includes, llvm::map_range(groups[index].callees, nameOf));
    EXPECT_TRUE(folder.certifies(nameOf(index), includes,
                                 [&](llvm::raw_ostream &out) { writeGroup(out, groups[index]); }));
  }
}

} // namespace
} // namespace bytespec::acl2
