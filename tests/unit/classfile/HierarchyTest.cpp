#include "Workspace.h"

#include "classfile/Assembler.h"
#include "classfile/Hierarchy.h"
#include "classfile/Source.h"

#include <llvm/ADT/StringExtras.h>

#include <map>
#include <random>

namespace bytespec {
namespace {

const Symbol Object("java.lang.Object"), String("java.lang.String");
constexpr llvm::StringLiteral GivesString = "()Ljava/lang/String;";

/// Classes and interfaces in two packages. Each may declare a method `m` and a static field `f`
/// that give its name, and has a static method for each way of using them.
class RandomHierarchy {
public:
  struct Type {
    Symbol name, super = Object;
    std::vector<Symbol> interfaces = {};
    bool isInterface = false;
  };

  /// Code in `caller` uses the member of `named`, on an object of class `receiver`.
  struct Use {
    Opcode opcode;
    Symbol caller, named, receiver;
    std::string method;
  };

  explicit RandomHierarchy(unsigned seed) : dice(seed), interfacesHaveM(seed % 2 == 0) {
    for (unsigned i = 0; i < 11; ++i) {
      Type type = {Symbol((chance(50) ? "p.T" : "q.T") + std::to_string(seed * 100 + i))};
      type.isInterface = i < 5;
      for (const Type &earlier : types)
        if (earlier.isInterface && chance(35))
          type.interfaces.push_back(earlier.name);
        else if (!earlier.isInterface && chance(75))
          type.super = earlier.name;
      types.push_back(type);
    }
  }

  std::string write(const Type &type) {
    ClassWriter writer(type.name,
                       AccPublic | (type.isInterface ? AccInterface | AccAbstract : 0x20),
                       type.super, type.interfaces);
    declareMembers(writer, type);
    addUse(writer, {Opcode::Getstatic, type.name, type.name, {}, ""});
    for (const Type &other : types) {
      const Opcode call = type.isInterface ? Opcode::Invokeinterface : Opcode::Invokevirtual;
      if (!other.isInterface && extends(other, type.name))
        addUse(writer, {call, type.name, type.name, other.name, ""});
      if (!other.isInterface && extends(type, other.name))
        addUse(writer, {Opcode::Invokespecial, type.name, other.name, type.name, ""});
    }
    std::string bytes = writer.finish();
    bytes[7] = 52; // for default methods; code without jumps still needs no stack maps
    return bytes;
  }

  std::vector<Type> types;
  std::vector<Use> uses;

private:
  bool chance(unsigned percent) { return dice() % 100 < percent; }

  bool extends(const Type &type, Symbol super) const {
    return type.name == super || llvm::any_of(types, [&](const Type &parent) {
             return (parent.name == type.super ||
                     llvm::is_contained(type.interfaces, parent.name)) &&
                    extends(parent, super);
           });
  }

  unsigned randomAccess(const Type &type) {
    if (interfacesHaveM && !type.isInterface)
      return chance(15) ? AccPublic | AccAbstract : AccPublic;
    const std::array<unsigned, 6> ofClass = {AccPublic, AccPublic, AccProtected, AccPrivate, 0, 0};
    const std::array<unsigned, 4> ofInterface = {AccPublic, AccPublic, AccPublic, AccPrivate};
    const unsigned access = type.isInterface ? ofInterface[dice() % 4] : ofClass[dice() % 6];
    if (chance(10))
      return access | AccStatic;
    return access != AccPrivate && chance(type.isInterface ? 35 : 10) ? access | AccAbstract
                                                                      : access;
  }

  void declareMembers(ClassWriter &writer, const Type &type) {
    const auto giveName = [&](CodeWriter &code) {
      code.string(type.name.str());
      code.op(Opcode::Areturn);
    };
    if (const unsigned access = randomAccess(type);
        chance(type.isInterface  ? (interfacesHaveM ? 55 : 0)
               : interfacesHaveM ? 20
                                 : 65))
      (access & AccAbstract) != 0 ? writer.method(access, "m", GivesString)
                                  : writer.method(access, "m", GivesString, giveName);
    const bool hasField = chance(35);
    if (hasField)
      writer.field(AccPublic | AccStatic | AccFinal, "f", String);
    writer.method(AccStatic, "<clinit>", "()V", [&](CodeWriter &code) {
      code.string(type.name.str());
      code.op(Opcode::Dup);
      code.member(Opcode::Invokestatic, "Judge.initialised", "(Ljava/lang/String;)V");
      if (hasField)
        code.member(Opcode::Putstatic, {type.name, "f", "Ljava/lang/String;"});
      code.op(Opcode::Return);
    });
    if (!type.isInterface)
      writer.method(AccPublic, "<init>", "()V", [&](CodeWriter &code) {
        code.op(Opcode::Aload0);
        code.member(Opcode::Invokespecial, {type.super, "<init>", "()V"});
        code.op(Opcode::Return);
      });
  }

  void addUse(ClassWriter &writer, Use use) {
    use.method = "use" + std::to_string(uses.size());
    writer.method(AccPublic | AccStatic, use.method, GivesString, [&](CodeWriter &code) {
      if (use.receiver) {
        code.type(Opcode::New, use.receiver);
        code.op(Opcode::Dup);
        code.member(Opcode::Invokespecial, {use.receiver, "<init>", "()V"});
        code.member(use.opcode, {use.named, "m", GivesString});
      } else {
        code.member(use.opcode, {use.named, "f", "Ljava/lang/String;"});
      }
      code.op(Opcode::Areturn);
    });
    uses.push_back(use);
  }

  std::mt19937 dice;
  /// Then classes' methods are public, as in Java. HotSpot can crash on linking other mixtures.
  bool interfacesHaveM;
};

/// The class whose member is used, or nothing for a linkage error.
std::string predict(Hierarchy &hierarchy, const RandomHierarchy::Use &use) {
  if (use.opcode == Opcode::Getstatic) {
    const Field *field = hierarchy.resolveField(Symbol(use.named.string() + ".f:java.lang.String"));
    return field ? field->owner.string() : "";
  }
  const Symbol reference = Reference{use.named, "m", GivesString}.id();
  const Method *target = hierarchy.resolveMethod(reference);
  if (use.opcode == Opcode::Invokespecial)
    target = hierarchy.selectSpecial(use.caller, reference);
  else if (target)
    target = hierarchy.select(use.receiver, *target);
  return target ? target->owner.string() : "";
}

TEST(Hierarchy, LinksAndInitialisesAsTheJvmDoes) {
  const Workspace work;
  std::vector<RandomHierarchy::Use> uses;
  std::vector<Symbol> names;
  for (unsigned seed = 1; seed <= 80; ++seed) {
    RandomHierarchy random(seed);
    for (const RandomHierarchy::Type &type : random.types) {
      work.write("out/" + pathOfClass(type.name), random.write(type));
      names.push_back(type.name);
    }
    llvm::append_range(uses, random.uses);
  }
  std::string questions;
  for (const RandomHierarchy::Use &use : uses)
    questions += use.caller.string() + " " + use.method + "\n";
  for (const Symbol name : names)
    questions += name.string() + "\n";
  work.write("out/questions", questions);
  const std::string output =
      work.run("java", {"-XX:TieredStopAtLevel=1", "-XX:ErrorFile=" + work.path("crash"),
                        "unit/classfile/java/Judge.java", work.path("out")});
  const auto answers = llvm::to_vector(llvm::split(output, '\n'));
  ASSERT_EQ(answers.size(), uses.size() + names.size() + 1) << output.substr(0, 500);

  ClassPath classes({work.path("out")}, "", "");
  Hierarchy hierarchy(classes);
  size_t linked = 0, next = 0;
  for (const RandomHierarchy::Use &use : uses) {
    const llvm::StringRef answer = answers[next++];
    // That code may use what it names is assumed, not checked.
    if (answer == "IllegalAccessError")
      continue;
    linked += !answer.ends_with("Error");
    EXPECT_EQ(predict(hierarchy, use), answer.ends_with("Error") ? "" : answer.str())
        << use.caller.string() << "." << use.method << ": " << answer.str();
  }
  EXPECT_GT(linked, uses.size() / 3);
  for (const Symbol name : names) {
    std::string order;
    for (const ClassFile *type : hierarchy.initialisationOrder(name))
      order += type->name.string() + " ";
    EXPECT_EQ(order, answers[next++].str());
  }
}

/// The class that declares the sole target, or nothing.
std::string soleOwner(Hierarchy &hierarchy, const std::string &type, const std::string &member) {
  const Method *resolved = hierarchy.resolveMethod(Symbol(type + "." + member));
  const Method *target = resolved ? hierarchy.soleTarget(Symbol(type), *resolved) : nullptr;
  return !resolved ? "unresolved" : target ? target->owner.string() : "";
}

/// Before Java 11 there are no nests, and the same source is closed off by other means.
class ShapesTest : public testing::TestWithParam<const char *> {};
INSTANTIATE_TEST_SUITE_P(Releases, ShapesTest, testing::Values("8", "17"));

TEST_P(ShapesTest, SeesWhatIsClosedAndWhatIsReadOnly) {
  const Workspace work;
  work.run("javac",
           {"--release", GetParam(), "-d", work.path("out"), "unit/classfile/java/Shapes.java"});
  ClassPath classes({work.path("out")}, "", "");
  Hierarchy hierarchy(classes);
  const std::string name = "name" + GivesString.str();
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Named", name), "");
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Open", name), "");
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Open", "fixed()V"), "Shapes$Open");
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Open", "own()V"), "Shapes$Open");
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Leaf", name), "Shapes$Open");
  EXPECT_EQ(hierarchy.soleTarget(Symbol("Shapes$Settled"),
                                 *classes.method(Symbol("Shapes$Named." + name))),
            classes.method(Symbol("Shapes$Settled." + name)));
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Guarded", "same()V"), "Shapes$Guarded");
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Guarded", "differs()V"), "");
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Leaky", "same()V"), "");
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Coin", "sides()I"), "Shapes$Coin");
  EXPECT_EQ(soleOwner(hierarchy, "Shapes$Coin", "worth()I"), "");

  // The tables that nothing writes or leaks are those named in capitals.
  for (const Field &field : hierarchy.find(Symbol("Shapes$Tables"))->fields)
    EXPECT_EQ(hierarchy.isReadOnlyTable(field), llvm::isUpper(field.name.str().front()))
        << field.name.string();
  for (const char *table :
       {"Shapes$Coin.$VALUES:Shapes$Coin[]", "Shapes$1.$SwitchMap$Shapes$Coin:int[]"})
    EXPECT_TRUE(hierarchy.isReadOnlyTable(*hierarchy.resolveField(Symbol(table)))) << table;
}

TEST(Hierarchy, SealedTypesAreClosedUnlessASubtypeIsNot) {
  const Workspace work;
  Targets targets(work.request({"unit/classfile/java/Sealed.java"}));
  Hierarchy hierarchy(targets.classes());
  EXPECT_EQ(soleOwner(hierarchy, "Sealed", "same()I"), "Sealed");
  EXPECT_EQ(soleOwner(hierarchy, "Sealed", "differs()I"), "");
  EXPECT_EQ(soleOwner(hierarchy, "Ajar", "same()I"), "");
  EXPECT_TRUE(hierarchy.areDisjoint(Symbol("Sealed"), Symbol("Ajar")));
  EXPECT_FALSE(hierarchy.areDisjoint(Symbol("Sealed"), Symbol("java.lang.Runnable")));
  EXPECT_FALSE(hierarchy.areDisjoint(Symbol("Ajar"), Symbol("java.lang.Runnable")));
}

TEST(Hierarchy, KnowsTheJdk) {
  ClassPath classes({}, "", "");
  Hierarchy hierarchy(classes);
  const auto isSubtype = [&](const char *a, const char *b) {
    return hierarchy.isSubtype(Symbol(a), Symbol(b));
  };
  const auto areDisjoint = [&](const char *a, const char *b) {
    return hierarchy.areDisjoint(Symbol(a), Symbol(b));
  };
  EXPECT_EQ(isSubtype("java.lang.String[][]", "java.lang.Cloneable[]"), true);
  EXPECT_EQ(isSubtype("java.lang.String[]", "java.lang.CharSequence[]"), true);
  EXPECT_EQ(isSubtype("int[]", "java.lang.Object[]"), false);
  EXPECT_EQ(isSubtype("int", "long"), false);
  EXPECT_TRUE(hierarchy.isLeaf(Symbol("java.lang.String[][]")) &&
              hierarchy.isLeaf(Symbol("int[]")));
  EXPECT_FALSE(hierarchy.isLeaf(Symbol("java.lang.Number[]")));
  EXPECT_TRUE(areDisjoint("java.lang.String", "java.util.List") && areDisjoint("int[]", "long[]"));
  EXPECT_TRUE(areDisjoint("java.lang.Number[]", "java.lang.Thread[]"));
  EXPECT_FALSE(areDisjoint("java.lang.Number[]", "java.util.List[]"));
  EXPECT_FALSE(areDisjoint("int[][]", "java.io.Serializable[]"));

  EXPECT_EQ(soleOwner(hierarchy, "int[]", "clone()Ljava/lang/Object;"), "java.lang.Object");
  EXPECT_EQ(soleOwner(hierarchy, "java.util.ArrayList", "size()I"), "");
  EXPECT_EQ(soleOwner(hierarchy, "java.util.ArrayList", "elementData(I)Ljava/lang/Object;"),
            "java.util.ArrayList");
  EXPECT_EQ(soleOwner(hierarchy, "java.util.ArrayList$Itr", "hasNext()Z"),
            "java.util.ArrayList$Itr");
  EXPECT_EQ(soleOwner(hierarchy, "java.util.HashMap", "afterNodeInsertion(Z)V"), "");
  EXPECT_TRUE(
      hierarchy.resolveMethod(Symbol("java.lang.invoke.VarHandle.get([II)I"))->has(AccNative));
  EXPECT_FALSE(hierarchy.isFinal(
      *hierarchy.resolveField(Symbol("java.lang.System.out:java.io.PrintStream"))));
}

TEST(Hierarchy, NoClassOfTheJdkContradictsASoleTarget) {
  ClassPath classes({}, "", "");
  Hierarchy hierarchy(classes);
  size_t checked = 0;
  for (const Symbol name : classes.classesOfModule("java.base")) {
    const ClassFile *type = hierarchy.find(name);
    if (type->has(AccAbstract) || !name.str().starts_with("java."))
      continue;
    for (const ClassFile *super = hierarchy.find(type->super); super;
         super = hierarchy.find(super->super))
      for (const Method &method : super->methods)
        if (const Method *sole =
                method.name == "<init>" ? nullptr : hierarchy.soleTarget(super->name, method)) {
          ASSERT_EQ(hierarchy.select(name, method), sole)
              << name.string() << " " << method.id.string();
          checked += !method.has(AccFinal) && !method.has(AccPrivate);
        }
  }
  EXPECT_GT(checked, 1000U);
}

std::string classWith(const char *name, const char *super,
                      const std::vector<Symbol> &interfaces = {},
                      llvm::function_ref<void(ClassWriter &)> fill = nullptr) {
  ClassWriter writer(Symbol(name), AccPublic, Symbol(super), interfaces);
  if (fill)
    fill(writer);
  return writer.finish();
}

TEST(Hierarchy, MissingAndCyclicClassesGiveNoAnswer) {
  const Workspace work;
  work.write("A.class", classWith("A", "B"));
  work.write("B.class", classWith("B", "A"));
  work.write("Orphan.class", classWith("Orphan", "Gone"));
  work.write("Half.class", classWith("Half", "java.lang.Thread", {Symbol("Lost")}));
  ClassPath classes({work.path("")}, "", "");
  Hierarchy hierarchy(classes);
  for (const std::string name : {"A", "Orphan"}) {
    EXPECT_EQ(hierarchy.isSubtype(Symbol(name), Symbol("java.lang.Number")), std::nullopt);
    EXPECT_FALSE(hierarchy.resolveMethod(Symbol(name + ".hashCode()I")));
    EXPECT_FALSE(hierarchy.resolveField(Symbol(name + ".x:int")));
    EXPECT_FALSE(hierarchy.areDisjoint(Symbol(name), Symbol("java.lang.Number")));
    EXPECT_TRUE(hierarchy.initialisationOrder(Symbol(name)).empty());
  }
  EXPECT_EQ(hierarchy.isSubtype(Symbol("Orphan"), Symbol("Gone")), true);
  EXPECT_EQ(hierarchy.isSubtype(Symbol("Half"), Symbol("java.lang.Number")), false);
  EXPECT_EQ(hierarchy.isSubtype(Symbol("Half"), Symbol("java.util.List")), std::nullopt);
  EXPECT_TRUE(hierarchy.resolveMethod(Symbol("Half.run()V")));
  EXPECT_FALSE(hierarchy.resolveField(Symbol("java.lang.Object[]")));
  EXPECT_EQ(classes.missing(), (std::vector{Symbol("Gone"), Symbol("Lost")}));
}

TEST(Hierarchy, FactsChangeWithWhatAnAnswerRestsOn) {
  const Workspace work;
  // Whether the field is final, and the digests of the facts that the second to ask is given.
  const auto ask = [&](const char *writer, const char *super) {
    work.write("Base.class", classWith("Base", super));
    work.write("Old.class", classWith("Old", "Base", {}, [&](ClassWriter &old) {
                 old.field(AccStatic | AccFinal, "x", Symbol("int"));
                 for (const llvm::StringRef method : {"<clinit>", "later"})
                   old.method(AccStatic, method, "()V", [&](CodeWriter &code) {
                     code.op(Opcode::Iconst1);
                     method == writer ? code.member(Opcode::Putstatic, "Old.x", "I")
                                      : code.op(Opcode::Pop);
                     code.op(Opcode::Return);
                   });
               }));
    ClassPath classes({work.path("")}, "", "");
    const Field &field = classes.find(Symbol("Old"))->fields.front();
    Hierarchy first(classes), second(classes);
    const bool isFinal = first.isFinal(field);
    EXPECT_EQ(second.isFinal(field), isFinal);
    std::map<Hierarchy::Fact::Kind, Digest> digests;
    for (const Hierarchy::Fact fact : second.consulted())
      digests[fact.kind] = Hierarchy::digestOf(classes, fact);
    return std::tuple(isFinal, digests.at(Hierarchy::Fact::Declarations),
                      digests.at(Hierarchy::Fact::Code));
  };
  const auto [isFinal, declarations, code] = ask("<clinit>", "java.lang.Object");
  const auto [isFinalIfWritten, sameDeclarations, otherCode] = ask("later", "java.lang.Object");
  EXPECT_TRUE(isFinal);
  EXPECT_FALSE(isFinalIfWritten);
  EXPECT_EQ(declarations, sameDeclarations);
  EXPECT_NE(code, otherCode);
  EXPECT_NE(declarations, std::get<1>(ask("<clinit>", "java.lang.Number")));
}

} // namespace
} // namespace bytespec
