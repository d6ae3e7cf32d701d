# Leaves out the parts of the link's libraries that it never uses. Nothing is renamed or optimized, so stack traces
# read as they do upstream. The core does not pass through here.
-basedirectory ../../target
-injars classes
-injars libraries(!*annotations.jar,!jsr305.jar,!reprise-core.jar;!META-INF/**,!module-info.class,**.class)
-injars libraries(grpc-core.jar,reprise-link.jar;META-INF/services/*)
-outjars reprise-agent.jar
-libraryjars libraries(reprise-core.jar;)
-libraryjars jdk/java.base
-libraryjars jdk/java.logging

-keepnames class ** { *; }
-keepattributes SourceFile,LineNumberTable,Signature,InnerClasses,EnclosingMethod,Exceptions,Record,PermittedSubclasses
-dontoptimize
-forceprocessing
-dontnote
# The libraries refer to Android, annotations and optional parts. The link's own references must all resolve.
-dontwarn !io.reprise.**,**
-dontwarn javax.annotation.**,org.jspecify.**,com.google.errorprone.**

# Found by ServiceLoader.
-keep class * implements io.reprise.engine.LinkProvider { <init>(); }
-keep class io.grpc.internal.DnsNameResolverProvider, io.grpc.internal.PickFirstLoadBalancerProvider { <init>(); }

# Found by reflection: the accessors of messages, for the text format; enums' values; fields updated atomically.
-keepclassmembers class * extends com.google.protobuf.GeneratedMessage {
    public *** get*(...);
    public boolean has*();
    public static ** newBuilder();
}
-keepclassmembers class * extends com.google.protobuf.GeneratedMessage$Builder {
    public *** get*(...);
    public boolean has*();
    public ** set*(...);
    public ** add*(...);
    public ** clear*();
}
-keepclassmembers class * implements com.google.protobuf.ProtocolMessageEnum { public ** getValueDescriptor(); }
-keep class com.google.protobuf.ExtensionRegistry { public static *; }
-keepclassmembers enum * { public static **[] values(); public static ** valueOf(...); }
-keepclassmembers class * { volatile <fields>; }
