using UnityEditor;

namespace Qipan
{
    /// <summary>
    /// The editor keeps a native library loaded while it rebuilds all managed state, so whatever
    /// is alive at a reload would stay allocated until the editor quits.
    /// </summary>
    internal static class ReleaseOnReload
    {
        [InitializeOnLoadMethod]
        private static void Subscribe()
        {
            AssemblyReloadEvents.beforeAssemblyReload += QipanLibrary.ReleaseAll;
        }
    }
}
