using UnityEngine;

namespace DR.Book.SRPG_Dev.Maps
{
    /// <summary>The base of units and obstacles. As a cell's <c>mapObject</c>, it blocks everyone.</summary>
    public class MapObject : MonoBehaviour
    {
    }
}
