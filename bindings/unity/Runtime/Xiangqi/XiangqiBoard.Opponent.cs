#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    public sealed unsafe partial class XiangqiBoard
    {
        /// <summary>Prepares to search for the side to move, and returns at once. A finished game and free rules are refused.</summary>
        public XiangqiSearch StartSearch(XiangqiSearchSettings settings = default)
        {
            Native.XiangqiSearchDef def = settings.ToNative();
            Native.XiangqiSearch search;
            Check(xiangqi_search_start(Handle, &def, &search));
            return new XiangqiSearch(search);
        }

        /// <summary>A whole search in one call, as for a hint. It blocks, and can't be cancelled.</summary>
        public XiangqiSearchInfo BestMove(XiangqiSearchSettings settings = default)
        {
            Native.XiangqiSearchDef def = settings.ToNative();
            Native.XiangqiSearchInfo info = XiangqiSearchInfo.Blank;
            Check(xiangqi_best_move(Handle, &def, &info));
            return new XiangqiSearchInfo(info);
        }
    }
}
